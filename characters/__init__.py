from haven import compat

compat.install()
