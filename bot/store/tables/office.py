"""The back office: who works there, their chats with shoppers, and what its charts count."""

from sqlalchemy import Boolean, Column, DateTime, ForeignKey, Index, Integer, String, Table, Text

from bot.store.tables import metadata

staff = Table(
    "staff",
    metadata,
    Column("email", String, primary_key=True),
    Column("role", String, nullable=False),
    # Null until they have followed their invitation.
    Column("password_hash", String),
    # A keyed hash of the link with which they choose a password.
    Column("invitation", String, unique=True),
    Column("invited_at", DateTime),
)

staff_sessions = Table(
    "staff_sessions",
    metadata,
    Column("digest", String, primary_key=True),
    Column("email", String, ForeignKey("staff.email", ondelete="CASCADE"), nullable=False, index=True),
    Column("expires_at", DateTime, nullable=False),
)

# One for each conversation in which the shopper has asked for a person.
staff_chats = Table(
    "staff_chats",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("conversation_id", String, nullable=False, unique=True),
    # "waiting" for a person, "answered" by one, or "done".
    Column("state", String, nullable=False),
    Column("since", DateTime, nullable=False),
    # While this is set the clerk keeps quiet.
    Column("held_until", DateTime, index=True),
    # What the shopper's messaging app said, if it refused the last reply.
    Column("refusal", Text),
    Index(None, "state", "since"),
)

# A conversation, summed up. It outlives the transcript.
journeys = Table(
    "journeys",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("conversation_id", String, nullable=False, index=True),
    Column("started_at", DateTime, nullable=False, index=True),
    Column("last_at", DateTime, nullable=False),
    Column("channel", String, nullable=False),
    Column("persona", String),
    # The furthest bot.office.figures.recording.Stage reached.
    Column("stage", Integer, nullable=False),
    # What the last turn ended on, and what an action says that the turn in progress ends on.
    Column("stop", String),
    Column("next_stop", String),
)

# Something that a shopper asked for in vain, or a product that was suggested to them.
mentions = Table(
    "mentions",
    metadata,
    Column("conversation_id", String, primary_key=True),
    Column("kind", String, primary_key=True),
    Column("subject", String, primary_key=True),
    Column("at", DateTime, nullable=False),
    Column("taken", Boolean, nullable=False),
    # The charts read only this, already in the order that they group by.
    Index(None, "kind", "subject", "at", "taken"),
)
