c = get_config()  # noqa: F821

# `nbgrader autograde` and the formgrader's button get the same intake, confinement and judge as
# `regcourse grade`. Without this line they run student code with your permissions.
c.Autograde.exporter_class = "regcourse.nbgrader_route.ConfinedAutograde"

# Generate does what `regcourse build` does, and Generate Feedback what `regcourse feedback` does.
c.GenerateAssignment.exporter_class = "regcourse.nbgrader_route.Build"
c.GenerateFeedback.exporter_class = "regcourse.nbgrader_route.Feedback"

# nbgrader reads the gradebook's path as a URL, in which % and ? need escaping.
if "db_url" not in c.CourseDirectory and {"%", "?"} & set(__file__):
    from pathlib import Path

    address = Path(__file__).with_name("gradebook.db").as_uri()
    c.CourseDirectory.db_url = "sqlite:///" + address.removeprefix("file://")

# nbgrader's exchange (release_assignment, submit, collect) needs a name for the course.
# c.CourseDirectory.course_id = "regression"
