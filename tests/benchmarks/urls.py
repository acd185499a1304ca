"""Haven's routes, and the page that every figure is measured against."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.template import engines
from django.urls import path

from haven.urls import urlpatterns as own
from rules.models import Rulebook

PAGE = engines["django"].from_string("<!doctype html><title>Bare</title>{{ user }} {{ rulebook }}")


@login_required
def bare(request):
    """Signed in, with one query of its own."""
    return HttpResponse(PAGE.render({"rulebook": Rulebook.objects.first()}, request))


urlpatterns = [path("bare/", bare), *own]
