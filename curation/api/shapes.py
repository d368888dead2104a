"""What the answers on several topics have in common."""

from rest_framework import serializers

JOB_FIELDS = ("state", "error", "actor_name", "created", "started", "ended")


class CreditSerializer(serializers.Serializer):
    """The wiki page that a text is from, and its licence."""

    site = serializers.CharField()
    title = serializers.CharField()
    url = serializers.CharField()
    revision = serializers.IntegerField()
    revision_url = serializers.CharField()
    licence = serializers.CharField()
    licence_url = serializers.CharField()
