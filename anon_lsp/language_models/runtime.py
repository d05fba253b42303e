"""The only place that loads ONNX Runtime, which left to itself reports to its maker."""

import os
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from anon_lsp.errors import UserError
from anon_lsp.language_models import stored

ALL_CORES = 0
_FATAL_ONLY = 4


class Network:
    """A converted model and its tokenizer."""

    def __init__(self, folder: Path, threads: int, remedy: str, keeps_memory: bool = True) -> None:
        """One that `keeps_memory` holds on to the most that any run has needed."""
        self.card = stored.read_card(folder, remedy)
        # Before the import, which would store a device id and start an uploader. Windows heeds only the call below.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        onnxruntime.set_default_logger_severity(_FATAL_ONLY)
        options = onnxruntime.SessionOptions()
        options.log_severity_level = _FATAL_ONLY
        options.intra_op_num_threads = threads
        # The graphs are written as they should run, and no two calls have the same shapes.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False
        options.enable_cpu_mem_arena = keeps_memory
        # Spinning threads would take the processor from the editor.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            tokenizer = Tokenizer.from_file(folder / stored.TOKENIZER)
            tokenizer.padding = tokenizer.truncation = None
            self.tokenizer = tokenizer.compile()
            del tokenizer
            self._session = onnxruntime.InferenceSession(
                folder / stored.GRAPH, options, providers=["CPUExecutionProvider"], enable_fallback=False
            )
        except MemoryError:
            raise
        except Exception:  # the runtime's errors share no narrower class
            raise UserError(f"The model in {folder} could not be loaded. {remedy}") from None

    def run(self, inputs: dict[str, NDArray[Any]]) -> list[NDArray[Any]]:
        outputs: list[NDArray[Any]] = self._session.run(None, inputs)
        return outputs

    def encode(self, text: str) -> list[int]:
        """Whatever looks like a control token is only text."""
        return list(self.tokenizer.encode(well_formed(text), add_special_tokens=False, encode_special_tokens=True).ids)


def well_formed(text: str) -> str:
    """Editors can send half a surrogate pair, which the tokenizer refuses."""
    return text.encode(errors="replace").decode()
