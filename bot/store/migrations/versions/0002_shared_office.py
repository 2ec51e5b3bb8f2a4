"""The files that replicas share, why a delivery failed, and the order of an order's lines."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "shared_files",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("fingerprint", sa.String(), nullable=False),
        sa.Column("zipped", sa.LargeBinary(), nullable=False),
        sa.Column("by_office", sa.Boolean(), nullable=False),
        sa.Column("draft_state", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_shared_files")),
    )
    op.create_table(
        "displaced_edits",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("diff", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_displaced_edits")),
    )
    op.add_column("order_lines", sa.Column("place", sa.Integer(), nullable=True))
    op.add_column("person_requests", sa.Column("failure", sa.Text(), nullable=True))
    op.add_column("staff_chats", sa.Column("refusal", sa.Text(), nullable=True))
