import logging
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, UserCreationForm
from django.contrib.auth.views import LoginView, PasswordResetConfirmView
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse, reverse_lazy

from curation.actions.accounts import open_invitation, redeem, reset_token
from curation.models import User
from curation.permissions import require_administrator
from curation.views.access import Request, number
from curation.views.throttling import sign_in_allowances

logger = logging.getLogger(__name__)


class NewAccountForm(UserCreationForm):
    class Meta(UserCreationForm.Meta):
        model = User
        help_texts = {"username": "Shown beside your decisions. Letters, digits and @ . + - _"}

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, label_suffix="", **options)
        self.fields["password1"].help_text = "At least 8 characters, and not a common password."
        self.fields["password2"].help_text = ""


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {"invalid_login": "That username and password don't match."}

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, label_suffix="", **options)

    def clean_username(self) -> str:
        typed = self.cleaned_data["username"]
        return User.objects.filter(username__iexact=typed).values_list("username", flat=True).first() or typed

    def clean(self) -> dict[str, Any]:
        assert self.request
        name = self.cleaned_data.get("username", "")
        allowances = sign_in_allowances(self.request, name)
        if any(each.is_spent for each in allowances):
            raise ValidationError("There have been too many failed attempts. Try again in 15 minutes.", "throttled")
        try:
            cleaned = super().clean()
        except ValidationError:
            logger.warning("A sign-in from %s failed", self.request.META.get("REMOTE_ADDR"))
            for each in allowances:
                each.spend()
            raise
        if self.get_user():
            allowances[0].renew()
        return cleaned


class SignInView(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(**context, has_accounts=User.objects.exists())

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        status = 429 if form.has_error(NON_FIELD_ERRORS, "throttled") else 200
        return self.render_to_response(self.get_context_data(form=form), status=status)


@login_not_required
def join(request: Request, token: str) -> HttpResponse:
    invitation = open_invitation(token)
    signed_in = request.user.is_authenticated
    form = None if signed_in else NewAccountForm(request.POST or None)
    if request.method == "POST" and (form is None or form.is_valid()):
        user = form.save(commit=False) if form else request.user
        redeem(invitation, user)
        login(request, user)
        return redirect("overview", invitation.project_id) if invitation.project_id else redirect("projects")
    return render(request, "accounts/join.html", {"form": form, "invitation": invitation})


def change_password(request: Request) -> HttpResponse:
    form = PasswordChangeForm(request.user, request.POST or None, label_suffix="")
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password has been changed.")
        return redirect("projects")
    return render(request, "accounts/password.html", {"form": form})


def people(request: Request) -> HttpResponse:
    """The administrator's list of accounts, where a password-reset link is made."""
    require_administrator(request.user)
    context: dict[str, object] = {
        "people": User.objects.order_by("username"),
        "hours": settings.PASSWORD_RESET_TIMEOUT // 3600,
    }
    if request.method == "POST":
        person = get_object_or_404(User, pk=number(request.POST, "person"))
        link = reverse("reset", args=reset_token(person, actor=request.user))
        context |= {"person": person, "link": request.build_absolute_uri(link)}
    return render(request, "accounts/people.html", context)


class ResetView(PasswordResetConfirmView):
    template_name = "accounts/reset.html"
    post_reset_login = True
    success_url = reverse_lazy("projects")
