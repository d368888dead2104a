from curation.models.corpus import Analysis, Document, SkippedFile, Upload, UploadPart
from curation.models.history import Change, ChangeSet, Verb
from curation.models.jobs import Job, JobState
from curation.models.projects import Invitation, Membership, Project, Role, User
from curation.models.runs import Candidate, Evidence, Run, RunKind, RunTerm
from curation.models.studies import Answer, Draw, Gold, Item, Judgment, Panelist, Phase, Reason, Source, Strata, Study
from curation.models.taxonomy import DECIDED, LIVE, Concept, Edge, EdgeOrigin, Label, Relation, State, Term

__all__ = [
    "DECIDED", "LIVE", "Analysis", "Answer", "Candidate", "Change", "ChangeSet", "Concept", "Document", "Draw", "Edge",
    "EdgeOrigin", "Evidence", "Gold", "Invitation", "Item", "Job", "JobState", "Judgment", "Label", "Membership",
    "Panelist", "Phase", "Project", "Reason", "Relation", "Role", "Run", "RunKind", "RunTerm", "SkippedFile", "Source",
    "State", "Strata", "Study", "Term", "Upload", "UploadPart", "User", "Verb",
]  # fmt: skip
