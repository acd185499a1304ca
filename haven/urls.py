"""The site's top-level routes."""

from django.contrib import admin
from django.urls import include, path

from haven import views
from haven.accounts.views import SignInView

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.health, name="health"),
    path("accounts/", views.account, name="account"),
    path("accounts/export/", views.export, name="export"),
    path("accounts/", include("haven.accounts.urls")),
    path("", include("characters.urls")),
    path("", include("combat.urls")),
    path("", include("haven.adventures.urls")),
    path("", include("haven.evenings.urls")),
    # Admin's own sign-in would leave a guest's characters behind.
    path("admin/login/", SignInView.as_view()),
    path("admin/", admin.site.urls),
]
