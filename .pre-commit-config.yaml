# The hooks use the project's own locked tools. Turn them on with `.venv/bin/pre-commit install`.
repos:
  - repo: local
    hooks:
      - id: lint
        name: ruff and mypy
        entry: make lint
        language: system
        pass_filenames: false
      - id: verify
        name: release/ is current and the tests are proven
        entry: .venv/bin/regcourse verify
        language: system
        files: ^(source|release|grader_tests|src/regcourse/checks)/
        pass_filenames: false
