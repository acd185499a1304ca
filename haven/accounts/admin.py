from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin

from haven.accounts.models import User


@admin.register(User)
class UserAdmin(DjangoUserAdmin[User]):
    list_display = ("username", "is_guest", "is_superuser", "last_login")
    list_filter = ("is_guest", "is_superuser")
