"""What trainers have published. It is in the database so that every server of the shop can switch to it."""

from sqlalchemy import JSON, Boolean, Column, DateTime, Integer, LargeBinary, String, Table, Text

from bot.store.tables import NOT_COPIED, metadata

releases = Table(
    "releases",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("published_at", DateTime, nullable=False),
    Column("author", String, nullable=False),
    Column("fingerprint", String, nullable=False),
    # The names of the files that differ from the release before.
    Column("changed", JSON, nullable=False),
    # The newest release that has not been withdrawn is live.
    Column("withdrawn_at", DateTime),
    Column("model", String, nullable=False),
    # The YAML files, zipped.
    Column("sources", LargeBinary, nullable=False),
    # Running clerks know a release by its id, so an id must never be used twice.
    sqlite_autoincrement=True,
)

# Apart, since releases that differ only in personas, needs, glossary or tests share a model.
dialogue_models = Table(
    "dialogue_models",
    metadata,
    Column("name", String, primary_key=True),
    Column("plots", LargeBinary, nullable=False),
    Column("archive", LargeBinary, nullable=False),
)

# Versions of shop.yml and the draft together. Replicas' folders follow the last. See bot.teaching.sharing.
shared_files = Table(
    "shared_files",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("fingerprint", String, nullable=False),
    Column("zipped", LargeBinary, nullable=False),
    Column("by_office", Boolean, nullable=False),
    # See bot.teaching.drafts.
    Column("draft_state", String),
    info=NOT_COPIED,
)

# Changes that a hand edit displaced, until someone in the office has seen them.
displaced_edits = Table(
    "displaced_edits",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", String, nullable=False),
    Column("at", DateTime, nullable=False),
    Column("diff", Text, nullable=False),
    info=NOT_COPIED,
)
