from django.contrib.auth.backends import ModelBackend


class Backend(ModelBackend):
    pass
