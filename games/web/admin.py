"""What several lists in the admin site share."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.models import Game
from games.scoring import RULE_SETS


class RuleSetFilter(admin.SimpleListFilter):
    title = "rule set"
    parameter_name = "variant"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(rules.id, rules.name) for rules in RULE_SETS.values()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        return queryset.filter(variant=self.value()) if self.value() else queryset
