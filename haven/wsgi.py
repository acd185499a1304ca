import os
import sys

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "haven.settings")
# A request gives up the interpreter at each query, and must soon get it back from the odds.
sys.setswitchinterval(0.0005)

application = get_wsgi_application()
