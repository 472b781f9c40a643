"""What runs in the student's process. It never imports grader_tests/ or sees a second student."""
