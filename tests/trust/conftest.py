from tests.cli.harness import draft, profile_file, run  # noqa: F401
