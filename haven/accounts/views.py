"""The views for signing in, out and up."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView, LogoutView
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters

from haven.accounts import limits, receipts
from haven.accounts.forms import AccountForm, SignInForm
from haven.accounts.models import User
from haven.accounts.services import absorb_guest, guest_of


class SignInView(LoginView):
    template_name = "accounts/login.html"
    authentication_form = SignInForm

    def post(self, request: HttpRequest, *args: object, **kwargs: object) -> HttpResponse:
        limits.SIGN_INS.spend(request)
        name = User.normalize_username(request.POST.get("username", "")[:200].strip())
        limits.PASSWORD_TRIES.spend(request, name.casefold())
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        if guest := guest_of(self.request):
            absorb_guest(guest, form.get_user())
        return super().form_valid(form)


class SignOutView(LogoutView):
    def post(self, request: HttpRequest, *args: object, **kwargs: object) -> HttpResponse:
        if guest_of(request):
            messages.warning(request, "Add a name and password first, or your characters are lost.")
            return redirect("sign_up")
        return super().post(request, *args, **kwargs)


@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    guest = guest_of(request)
    if request.user.is_authenticated and not guest:
        return redirect("home")
    if not settings.SIGN_UP_OPEN:
        raise PermissionDenied("Sign-up is closed here. Ask the site's owner for an account.")
    if request.method == "POST":
        limits.NEWCOMERS.spend(request)
    # A fresh copy, because a refused form still writes to its instance.
    instance = guest and User.objects.get(pk=guest.pk)
    form = AccountForm(request.POST if request.method == "POST" else None, instance=instance)
    if form.is_valid():
        login(request, form.save())
        report = "Saved. Sign in with that name to play on any device."
        next_url = reverse("admin:index" if "referee" in request.GET else "home")
        receipts.record(request, report, next_url)
        messages.success(request, report)
        return redirect(next_url)
    return render(request, "accounts/sign_up.html", {"form": form})
