# ruff: noqa: F401
from curation.models.corpus import Analysis, Document, SkippedFile, Upload, UploadPart
from curation.models.descriptions import Extra, Label, Mapping, Note, Related
from curation.models.edges import DECIDED, LIVE, Edge, EdgeCount, EdgeOrigin, Fault, News, Relation, State
from curation.models.entailment import Finding, Pivot, RejectedPair, Standing, Statement, Template
from curation.models.evidence import Allotment, Evidence
from curation.models.exchange import Import, Release
from curation.models.history import DECISIONS, EDITS, UNDOABLE, Change, ChangeSet, Verb
from curation.models.jobs import ACTIVE, Job, JobState, Pulse, StagedJob
from curation.models.projects import Invitation, Membership, Project, Role, User
from curation.models.roles import Reach, RoleAnalysis, RolePart
from curation.models.runs import Candidate, Leads, Run, RunKind, RunTerm
from curation.models.studies import Answer, Draw, Gold, Item, Judgment, Panelist, Phase, Reason, Source, Strata, Study
from curation.models.taxonomy import Concept, Lookalike, Retirement, Sense, Term
from curation.models.team import Assignment, Comment
from curation.models.tokens import Token
from curation.models.web import Harvest, WebAccess, WikiAnswer, WikiPage
