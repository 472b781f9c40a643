CREATE TABLE regcourse_record (format INTEGER NOT NULL, id TEXT NOT NULL);

-- It holds a row only inside our own transactions, so that triggers can tell us from nbgrader.
CREATE TABLE regcourse_writing (ours INTEGER);

CREATE TABLE regcourse_outline (
    assignment TEXT PRIMARY KEY,
    outline TEXT NOT NULL,
    source TEXT NOT NULL  -- a hash of what it, and nbgrader's list of cells, were made from
);

CREATE TABLE regcourse_finding (
    serial INTEGER PRIMARY KEY AUTOINCREMENT,  -- new with every change
    assignment TEXT NOT NULL,
    student TEXT NOT NULL,
    finding TEXT NOT NULL,
    UNIQUE (assignment, student)
);
CREATE INDEX regcourse_finding_serial ON regcourse_finding (assignment, serial);

-- Rows are added and never deleted. The columns are described in decisions.py.
CREATE TABLE regcourse_decision (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment TEXT NOT NULL,
    student TEXT NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL DEFAULT '',
    who TEXT NOT NULL DEFAULT 'formgrader',
    at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
    action INTEGER NOT NULL DEFAULT 0,
    answer TEXT NOT NULL DEFAULT '',
    out_of REAL,
    score REAL,
    extra_credit REAL,
    text TEXT NOT NULL DEFAULT '',
    items TEXT,
    offered TEXT,
    bank TEXT,
    undone_by TEXT NOT NULL DEFAULT ''
);
CREATE INDEX regcourse_decision_latest ON regcourse_decision (assignment, id);
CREATE INDEX regcourse_decision_student ON regcourse_decision (assignment, student);
CREATE INDEX regcourse_decision_action ON regcourse_decision (action);

CREATE TABLE regcourse_rubric_item (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment TEXT NOT NULL,
    cell TEXT NOT NULL,
    position INTEGER,  -- null once it has left the source
    text TEXT NOT NULL,
    points REAL NOT NULL,
    source_points REAL NOT NULL
);

CREATE TABLE regcourse_bank_comment (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment TEXT NOT NULL,
    cell TEXT NOT NULL,
    text TEXT NOT NULL
);

-- nbgrader's own indexes start with the cell, and we look rows up by student.
CREATE INDEX IF NOT EXISTS regcourse_grade_notebook ON grade (notebook_id);
CREATE INDEX IF NOT EXISTS regcourse_comment_notebook ON comment (notebook_id);
CREATE INDEX IF NOT EXISTS regcourse_notebook_submission ON submitted_notebook (assignment_id);
