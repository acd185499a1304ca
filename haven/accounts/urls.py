"""The routes for signing in, out and up, and for a guest's device link."""

from django.urls import path

from haven.accounts import devices, views

urlpatterns = [
    path("login/", views.SignInView.as_view(), name="login"),
    path("logout/", views.SignOutView.as_view(), name="logout"),
    path("sign-up/", views.sign_up, name="sign_up"),
    path("devices/", devices.manage_link, name="device_link"),
    path("devices/<slug:link>/", devices.carry_on, name="carry_on"),
]
