-- Whatever a person enters through nbgrader becomes a decision at that moment, in the same
-- transaction, and is tied to the answer that had then been graded.

-- Whose each of nbgrader's submitted notebooks is.
CREATE VIEW regcourse_copy AS
SELECT copy.id, assignment.name AS assignment, submission.student_id AS student,
       notebook.name AS notebook
FROM submitted_notebook AS copy
JOIN submitted_assignment AS submission ON submission.id = copy.assignment_id
JOIN assignment ON assignment.id = submission.assignment_id
JOIN notebook ON notebook.id = copy.notebook_id;

-- Each cell of each submitted notebook, as a decision names it.
CREATE VIEW regcourse_place AS
SELECT copy.id AS copy_id, cell.id AS cell_id, copy.assignment, copy.student,
       copy.notebook || '/' || cell.name AS subject,
       coalesce((SELECT max_score FROM grade_cells WHERE id = cell.id),
                (SELECT max_score FROM task_cells WHERE id = cell.id)) AS out_of,
       coalesce((SELECT answer.value
                 FROM regcourse_finding AS found, json_each(found.finding, '$.answers') AS answer
                 WHERE found.assignment = copy.assignment AND found.student = copy.student
                   AND answer.key = copy.notebook || '/' || cell.name), '') AS answer
FROM regcourse_copy AS copy, base_cell AS cell;

-- The formgrader's Resolve button changes only needs_manual_grade.
CREATE TRIGGER regcourse_points AFTER UPDATE ON grade
WHEN NOT EXISTS (SELECT * FROM regcourse_writing)
 AND (NEW.manual_score IS NOT OLD.manual_score OR NEW.extra_credit IS NOT OLD.extra_credit
      OR OLD.needs_manual_grade > NEW.needs_manual_grade AND NEW.auto_score IS OLD.auto_score)
BEGIN
    INSERT INTO regcourse_decision
        (assignment, student, kind, subject, answer, out_of, extra_credit, score, items, offered)
    SELECT place.assignment, place.student, 'points', place.subject, place.answer, place.out_of,
           NEW.extra_credit, CASE WHEN kept.id IS NULL THEN NEW.manual_score ELSE kept.score END,
           kept.items, kept.offered
    FROM regcourse_place AS place
    -- Extra credit alone leaves a mark's rubric items as they were.
    LEFT JOIN regcourse_decision AS kept
      ON NEW.manual_score IS OLD.manual_score AND NOT OLD.needs_manual_grade
     AND kept.id = (SELECT max(id) FROM regcourse_decision INDEXED BY regcourse_decision_student
                    WHERE assignment = place.assignment AND student = place.student
                      AND kind = 'points' AND subject = place.subject AND undone_by = '')
    WHERE place.copy_id = NEW.notebook_id AND place.cell_id = NEW.cell_id;
END;

CREATE TRIGGER regcourse_comment AFTER UPDATE ON comment
WHEN NOT EXISTS (SELECT * FROM regcourse_writing)
 AND coalesce(NEW.manual_comment, '') != coalesce(OLD.manual_comment, '')
BEGIN
    INSERT INTO regcourse_decision (assignment, student, kind, subject, answer, text)
    SELECT assignment, student, 'comment', subject, answer, coalesce(NEW.manual_comment, '')
    FROM regcourse_place WHERE copy_id = NEW.notebook_id AND cell_id = NEW.cell_id;
END;

-- The formgrader has one flag for a notebook. Lowering it lowers all of the student's.
CREATE TRIGGER regcourse_flag AFTER UPDATE ON submitted_notebook
WHEN NOT EXISTS (SELECT * FROM regcourse_writing)
 AND coalesce(NEW.flagged, 0) != coalesce(OLD.flagged, 0)
BEGIN
    INSERT INTO regcourse_decision (assignment, student, kind, subject, score)
    SELECT assignment, student, 'flag', '', 1 FROM regcourse_copy WHERE id = NEW.id AND NEW.flagged
    UNION
    SELECT assignment, student, 'flag', raised.subject, NULL
    FROM regcourse_copy AS copy JOIN regcourse_decision AS raised USING (assignment, student)
    WHERE copy.id = NEW.id AND raised.kind = 'flag' AND NOT NEW.flagged;
END;

CREATE TRIGGER regcourse_penalty AFTER UPDATE ON submitted_notebook
WHEN NOT EXISTS (SELECT * FROM regcourse_writing)
 AND NEW.late_submission_penalty IS NOT OLD.late_submission_penalty
BEGIN
    INSERT INTO regcourse_decision (assignment, student, kind, subject, score)
    SELECT assignment, student, 'penalty', notebook, NEW.late_submission_penalty
    FROM regcourse_copy WHERE id = NEW.id;
END;

CREATE TRIGGER regcourse_extension AFTER UPDATE ON submitted_assignment
WHEN NOT EXISTS (SELECT * FROM regcourse_writing) AND NEW.extension IS NOT OLD.extension
BEGIN
    INSERT INTO regcourse_decision (assignment, student, kind, text)
    SELECT name, NEW.student_id, 'extension', coalesce(NEW.extension, '')
    FROM assignment WHERE id = NEW.assignment_id;
END;

CREATE TRIGGER regcourse_first_extension AFTER INSERT ON submitted_assignment
WHEN NOT EXISTS (SELECT * FROM regcourse_writing) AND NEW.extension IS NOT NULL
BEGIN
    INSERT INTO regcourse_decision (assignment, student, kind, text)
    SELECT name, NEW.student_id, 'extension', NEW.extension
    FROM assignment WHERE id = NEW.assignment_id;
END;

CREATE TRIGGER regcourse_due AFTER UPDATE ON assignment
WHEN NOT EXISTS (SELECT * FROM regcourse_writing) AND NEW.duedate IS NOT OLD.duedate
BEGIN
    INSERT INTO regcourse_decision (assignment, student, kind, text)
    VALUES (NEW.name, '', 'due', coalesce(NEW.duedate, ''));
END;

CREATE TRIGGER regcourse_first_due AFTER INSERT ON assignment WHEN NEW.duedate IS NOT NULL
BEGIN
    INSERT INTO regcourse_decision (assignment, student, kind, text)
    VALUES (NEW.name, '', 'due', NEW.duedate);
END;

-- Plain nbgrader has graded this work again, so its scores replace what we found.
CREATE TRIGGER regcourse_scored_by_nbgrader AFTER UPDATE ON grade
WHEN NOT EXISTS (SELECT * FROM regcourse_writing) AND NEW.auto_score IS NOT OLD.auto_score
BEGIN
    DELETE FROM regcourse_finding
    WHERE (assignment, student) =
          (SELECT assignment, student FROM regcourse_copy WHERE id = NEW.notebook_id);
END;

-- It cannot tell whether a marked answer has changed, and asks for another look at each.
CREATE TRIGGER regcourse_doubted_by_nbgrader AFTER UPDATE ON grade
WHEN NOT EXISTS (SELECT * FROM regcourse_writing) AND NEW.manual_score = OLD.manual_score
 AND NEW.needs_manual_grade > OLD.needs_manual_grade
BEGIN
    INSERT INTO regcourse_decision
        (assignment, student, kind, subject, answer, out_of, score, extra_credit)
    SELECT assignment, student, 'points', subject, 'unsure', out_of, NEW.manual_score,
           NEW.extra_credit
    FROM regcourse_place WHERE copy_id = NEW.notebook_id AND cell_id = NEW.cell_id;
END;

-- `nbgrader db student remove` and `nbgrader db assignment remove`.
CREATE TRIGGER regcourse_submission_removed BEFORE DELETE ON submitted_assignment
BEGIN
    DELETE FROM regcourse_finding WHERE student = OLD.student_id
       AND assignment = (SELECT name FROM assignment WHERE id = OLD.assignment_id);
    UPDATE regcourse_decision SET undone_by = 'formgrader' WHERE student = OLD.student_id
       AND assignment = (SELECT name FROM assignment WHERE id = OLD.assignment_id);
END;

CREATE TRIGGER regcourse_assignment_removed AFTER DELETE ON assignment
BEGIN
    DELETE FROM regcourse_finding WHERE assignment = OLD.name;
    DELETE FROM regcourse_outline WHERE assignment = OLD.name;
    UPDATE regcourse_decision SET undone_by = 'formgrader' WHERE assignment = OLD.name;
END;
