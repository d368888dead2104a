from curation.models.corpus import Analysis, Document, SkippedFile, Upload, UploadPart
from curation.models.history import Change, ChangeSet, Verb
from curation.models.jobs import Job, JobState
from curation.models.projects import Invitation, Membership, Project, Role, User
from curation.models.runs import Candidate, Evidence, Run, RunKind, RunTerm
from curation.models.taxonomy import DECIDED, LIVE, Concept, Edge, EdgeOrigin, Label, Relation, State, Term

__all__ = [
    "DECIDED", "LIVE", "Analysis", "Candidate", "Change", "ChangeSet", "Concept", "Document", "Edge", "EdgeOrigin",
    "Evidence", "Invitation", "Job", "JobState", "Label", "Membership", "Project", "Relation", "Role", "Run", "RunKind",
    "RunTerm", "SkippedFile", "State", "Term", "Upload", "UploadPart", "User", "Verb",
]  # fmt: skip
