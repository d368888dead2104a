"""Lists are paged by key, not by offset: deciding on the rows of one page must not shift the next."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from curation.api.access import Endpoint
from curation.api.fields import Limit, Number


class Paged(serializers.Serializer):
    """A subclass adds filters, each with the lookup that it stands for as its `source`."""

    limit = Limit()
    after = Number(required=False, help_text="Where the page starts. `next` sets it.")


class Listing(Endpoint):
    query: type[serializers.Serializer] = Paged
    key = "pk"

    def rows(self, **filters: Any) -> QuerySet:
        raise NotImplementedError

    def complete(self, page: list[Any]) -> list[Any]:
        """Fetch what else the rows show, for all of them at once."""
        return page

    def get(self, request: Request, **path: int) -> Response:
        filters = self.asked()
        limit, after = filters.pop("limit"), filters.pop("after", -1)
        rows = self.rows(**filters)
        # Sorting the keys alone spares the database from joining every row before it has chosen the page.
        found = list(
            rows.filter(**{f"{self.key}__gt": after}).order_by(self.key).values_list("pk", self.key)[: limit + 1]
        )
        page = list(rows.filter(pk__in=[pk for pk, _ in found[:limit]]).order_by(self.key))
        following = replace_query_param(request.build_absolute_uri(), "after", found[-2][1]) if found[limit:] else None
        results = self.get_serializer(self.complete(page), many=True).data
        return Response({"count": rows.count(), "next": following, "results": results})
