"""For a monitor or a load balancer. It tells nothing of any project or person."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db.models import Count
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from curation.models import Pulse


@login_not_required
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    checks = {
        "database": _passes(lambda: Pulse.objects.aggregate(Count("pk"))),
        "workers": _passes(Pulse.is_beating),
    }
    if settings.REDIS_URL:
        import django_rq

        checks["redis"] = _passes(lambda: django_rq.get_connection("long").ping())
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)


def _passes(check: Callable[[], object]) -> bool:
    try:
        return bool(check())
    except Exception:
        return False
