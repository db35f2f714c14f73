"""Reading and removing chat."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.models import ChatMessage, User
from games.services import chat, moderation


@admin.register(ChatMessage)
class ChatAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["at", "game", "name", "text", "reaction"]
    list_select_related = ["game"]
    search_fields = ["=game__code", "name", "text"]
    search_help_text = "A room code, a name or some words."
    ordering = ["-id"]
    list_per_page = 25
    show_full_result_count = False
    actions = ["ban_authors"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: ChatMessage | None = None) -> bool:
        return False

    def has_ban_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(["games.change_user", "games.delete_chatmessage"])

    def delete_model(self, request: HttpRequest, obj: ChatMessage) -> None:
        chat.remove(ChatMessage.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[ChatMessage]) -> None:
        chat.remove(queryset)

    @admin.action(description="Ban the authors and remove all their chat", permissions=["ban"])
    def ban_authors(self, request: HttpRequest, queryset: QuerySet[ChatMessage]) -> None:
        authors = User.objects.filter(pk__in=queryset.values("user"))
        for author in (banned := [user for user in authors if user != request.user]):
            moderation.ban(author)
            chat.remove(author.chat.all())
            self.log_change(request, author, "Banned.")
        self.message_user(request, f"Banned, and taken out of their games: {len(banned)}.")
