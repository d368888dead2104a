from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from curation.actions.tokens import make_token, revoke_token
from curation.views.access import Request
from curation.views.forms import Form


class TokenForm(Form):
    name = forms.CharField(label="What it is for", max_length=100)


def tokens(request: Request) -> HttpResponse:
    form, secret = TokenForm(request.POST or None), ""
    if form.is_valid():
        form, secret = TokenForm(), make_token(form.cleaned_data["name"], actor=request.user)
    context = {"form": form, "secret": secret, "tokens": request.user.tokens.order_by("-pk")}
    return render(request, "accounts/tokens.html", context)


@require_POST
def revoke(request: Request, token_id: int) -> HttpResponse:
    token = get_object_or_404(request.user.tokens, pk=token_id)
    revoke_token(token, actor=request.user)
    messages.success(request, f"The token “{token.name}” no longer works.")
    return redirect("tokens")
