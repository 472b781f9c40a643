c = get_config()  # noqa: F821

# `nbgrader autograde` and the formgrader's button get the same intake, confinement and judge as
# `regcourse grade`. Without this line they run student code with your permissions.
c.Autograde.exporter_class = "regcourse.nbgrader_route.ConfinedAutograde"

# nbgrader's own feedback pages would show hidden tests and mark schemes.
c.GenerateFeedback.preprocessors = [
    "nbgrader.preprocessors.GetGrades",
    "nbgrader.preprocessors.ClearHiddenTests",
    "nbgrader.preprocessors.ClearMarkScheme",
    "nbconvert.preprocessors.CSSHTMLHeaderPreprocessor",
]

# nbgrader's exchange (release_assignment, submit, collect) needs a name for the course.
# c.CourseDirectory.course_id = "regression"
