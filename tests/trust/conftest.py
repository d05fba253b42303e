from tests.cli.harness import draft, profile_file, run  # noqa: F401
from tests.language_models.real_models import small_models  # noqa: F401
