from tests.language_models.local_hub import local_hub  # noqa: F401
from tests.language_models.real_models import generator, scorer, small_models, with_models  # noqa: F401
