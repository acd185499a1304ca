"""Reads each request's session and user as Django does, with queries that are compiled once."""

from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from haven.accounts.models import User
from haven.queries import compiled_once, first

DJANGOS_BACKEND = "django.contrib.auth.backends.ModelBackend"


class SessionStore(db.SessionStore):
    """Its name is part of every stored session's signature."""

    def _get_session_from_db(self) -> Session | None:
        session = first(_sessions(self.session_key))
        if session and session.expire_date > timezone.now():
            return session
        self._session_key = None
        return None

    def load(self) -> dict[str, Any]:
        """Older sessions name Django's backend, and must stay signed in without it."""
        data, backends = super().load(), settings.AUTHENTICATION_BACKENDS
        if data.get(BACKEND_SESSION_KEY) == DJANGOS_BACKEND and DJANGOS_BACKEND not in backends:
            data[BACKEND_SESSION_KEY] = f"{__name__}.{Backend.__name__}"
        return data


class Backend(ModelBackend):
    """Its path is stored in every session that signs in."""

    def get_user(self, user_id: int) -> User | None:
        user = first(_users(user_id))
        return user if user and self.user_can_authenticate(user) else None


@compiled_once
def _sessions(key: str | None) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)


@compiled_once
def _users(pk: int) -> QuerySet[User]:
    return User.objects.filter(pk=pk)
