from django.contrib import admin
from django.urls import include, path

from haven import views
from haven.accounts.views import SignInView

admin.site.site_header = admin.site.site_title = "Haven"
admin.site.index_title = "The referee's tables"

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.health, name="health"),
    path("accounts/", include("haven.accounts.urls")),
    path("characters/", include("characters.urls")),
    path("", include("combat.urls")),
    # Admin's own sign-in would leave a guest's characters behind.
    path("admin/login/", SignInView.as_view()),
    path("admin/", admin.site.urls),
]
