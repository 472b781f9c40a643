"""From source/ to what students get, and to the master copy that grading starts from."""
