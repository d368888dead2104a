from hashlib import sha256

from curation.models import Project
from tests.curation.api.shortcuts import Caller


def observed():
    """What the owner of the one project can read of it. Releases are compared byte for byte."""
    api = Caller(Project.objects.get(), "owner")
    seen = {name: api.rows(f"{name}/") for name in ("documents", "runs", "concepts", "edges", "decisions", "releases")}
    for study in api.rows("studies/"):
        seen[f"study {study['id']}"] = api.get(f"studies/{study['id']}/results/").json()
    for release in seen["releases"]:
        for extension in ("ttl", "owl", "tsv"):
            export = api.get(f"releases/{release['id']}/export/", format=extension)
            assert export.status_code == 200
            seen[f"{release['name']}.{extension}"] = sha256(export.content).hexdigest()
    return seen
