"""Download the tests' small model, and save it in the GGUF format that llama.cpp reads.

Usage: python .ci/fetch_model.py OUTPUT.gguf
"""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray

REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct"
FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]
QUANTISATION = gguf.GGMLQuantizationType.Q8_0

Weights = NDArray[np.float32]


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def read_weights(path: Path) -> Iterator[tuple[str, Weights]]:
    """A safetensors file is the size of a JSON index, that index, and then the numbers."""
    with path.open("rb") as file:
        index = json.loads(file.read(int.from_bytes(file.read(8), "little")))
        data_start = file.tell()
        index.pop("__metadata__", None)
        for name, entry in index.items():
            if entry["dtype"] != "BF16":
                raise SystemExit(f"{name} is {entry['dtype']}, but only BF16 can be converted")
            start, end = entry["data_offsets"]
            file.seek(data_start + start)
            # numpy has no bfloat16, which is the upper half of a float32.
            upper_halves = np.frombuffer(file.read(end - start), dtype="<u2")
            widened = np.left_shift(upper_halves, 16, dtype=np.uint32)
            yield name, widened.view(np.float32).reshape(entry["shape"])


def interleave_halves(weights: Weights, head_size: int) -> Weights:
    """Transformers rotates row i of a head with row i + size/2, and llama.cpp with the next row."""
    half = head_size // 2
    order = [
        head + row + side
        for head in range(0, len(weights), head_size)
        for row in range(half)
        for side in (0, half)
    ]
    return weights[order]


def head_size_of(config: Any) -> int:
    return int(config["hidden_size"] // config["num_attention_heads"])


def add_architecture(writer: gguf.GGUFWriter, config: Any) -> None:
    writer.add_name(REPOSITORY)
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_dimension_count(head_size_of(config))
    writer.add_rope_freq_base(config["rope_theta"])


def add_tokenizer(writer: gguf.GGUFWriter, folder: Path) -> None:
    tokenizer = read_json(folder / "tokenizer.json")
    settings = read_json(folder / "tokenizer_config.json")
    ids = tokenizer["model"]["vocab"]
    tokens = [token for token, _ in sorted(ids.items(), key=lambda pair: pair[1])]
    controls = {added["content"] for added in tokenizer["added_tokens"] if added["special"]}
    kinds = [gguf.TokenType.CONTROL if t in controls else gguf.TokenType.NORMAL for t in tokens]

    writer.add_tokenizer_model("gpt2")  # llama.cpp's name for byte-level BPE
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(kinds)
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(ids[settings["bos_token"]])
    writer.add_eos_token_id(ids[settings["eos_token"]])
    writer.add_add_bos_token(False)  # the chat template writes it
    writer.add_chat_template(settings["chat_template"])


def add_weights(writer: gguf.GGUFWriter, folder: Path, config: Any) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for source_name, weights in read_weights(folder / "model.safetensors"):
        name = f"{names[source_name.removesuffix('.weight')]}.weight"
        if name.endswith(("attn_q.weight", "attn_k.weight")):
            weights = interleave_halves(weights, head_size_of(config))
        if weights.ndim == 1:  # llama.cpp wants the norms in full precision
            writer.add_tensor(name, weights)
        else:
            writer.add_tensor(name, gguf.quantize(weights, QUANTISATION), raw_dtype=QUANTISATION)


def convert(folder: Path, output: Path) -> None:
    config = read_json(folder / "config.json")
    writer = gguf.GGUFWriter(output, arch="llama")
    add_architecture(writer, config)
    add_tokenizer(writer, folder)
    add_weights(writer, folder, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def main(output: Path) -> None:
    # Beside the output, so that the finished file can be moved there in one step.
    with tempfile.TemporaryDirectory(dir=output.parent) as scratch:
        folder = Path(scratch)
        for name in FILES:  # by name, as a mirror may not list a repository
            hf_hub_download(REPOSITORY, name, local_dir=folder)
        convert(folder, folder / output.name)
        (folder / output.name).replace(output)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
