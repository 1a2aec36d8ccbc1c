"""Fetch t5-small from the Hugging Face hub and convert it for CTranslate2, once for each user."""

import json
import logging
import shutil
from pathlib import Path
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path

from catalog_pipeline.errors import StoppedError

MODEL = "google-t5/t5-small"
TOKENIZER_FILE = "spiece.model"
_WEIGHTS_FILE = "model.safetensors"
_CONFIG_FILE = "config.json"

log = logging.getLogger(__name__)


def model_folder() -> Path:
    return user_cache_path("catalog-pipeline", appauthor=False) / "t5-small-int8"


def converted_model() -> Path:
    """The converted model's folder, which appears whole or not at all."""
    folder = model_folder()
    if folder.is_dir():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not folder.is_dir():
                partial = folder.with_suffix(".partial")
                partial.mkdir(exist_ok=True)
                _convert(partial)
                partial.rename(folder)
    except OSError as error:
        raise StoppedError(
            f"Cannot store the local model in {folder.parent}: {error}. Make that folder writable, with 100 MB free."
        ) from error
    return folder


def _download(name: str) -> Path:
    from huggingface_hub import constants, hf_hub_download

    constants.HF_HUB_DISABLE_TELEMETRY = True
    try:
        return Path(hf_hub_download(MODEL, name))
    except Exception as error:  # The hub's errors, its HTTP client's and the disk's share no base class.
        raise StoppedError(
            f"Cannot download {MODEL} (240 MB, needed once) from the Hugging Face hub. "
            f"Check the connection and the free disk space, then run again. The cause: {error}"
        ) from error


def _convert(folder: Path) -> None:
    from ctranslate2.specs import TransformerSpec  # type: ignore[import-untyped]
    from safetensors.numpy import load_file
    from sentencepiece import SentencePieceProcessor

    log.info("Preparing %s: a download of 240 MB, needed once.", MODEL)
    config = json.loads(_download(_CONFIG_FILE).read_bytes())
    tokenizer = SentencePieceProcessor(
        model_file=str(shutil.copyfile(_download(TOKENIZER_FILE), folder / TOKENIZER_FILE))
    )
    weights = load_file(_download(_WEIGHTS_FILE))

    spec = TransformerSpec.from_config(
        config["num_layers"], config["num_heads"], pre_norm=True, relative_attention_bias=True, rms_norm=True
    )
    # One matrix embeds the input and the output, and scores the next token.
    spec.encoder.embeddings[0].weight = spec.decoder.embeddings.weight = weights["shared.weight"]
    spec.decoder.projection.weight = weights["shared.weight"]
    spec.decoder.scale_outputs = config["d_model"] ** -0.5
    _fill_stack(spec.encoder, "encoder", weights)
    _fill_stack(spec.decoder, "decoder", weights)

    pieces = [tokenizer.id_to_piece(number) for number in range(len(tokenizer))]
    pieces += [f"<unused_{number}>" for number in range(len(pieces), config["vocab_size"])]
    spec.register_source_vocabulary(pieces)
    spec.register_target_vocabulary(pieces)
    spec.config.bos_token = spec.config.decoder_start_token = pieces[config["decoder_start_token_id"]]
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))


def _fill_stack(stack: Any, name: str, weights: dict[str, Any]) -> None:
    import numpy as np

    stack.scale_embeddings = False
    stack.layer_norm.gamma = weights[f"{name}.final_layer_norm.weight"]
    position_bias = weights[f"{name}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"]
    for number, layer in enumerate(stack.layer):
        layer.self_attention.relative_attention_bias = position_bias
        layer.self_attention.relative_attention_max_distance = np.int32(128)
        # CTranslate2 keeps the projections that read the same input as one matrix.
        attentions = [(layer.self_attention, "SelfAttention", ["qkv", "o"])]
        if name == "decoder":
            attentions.append((layer.attention, "EncDecAttention", ["q", "kv", "o"]))
        for step, (attention, kind, groups) in enumerate(attentions):
            prefix = f"{name}.block.{number}.layer.{step}"
            attention.queries_scale = 1.0
            attention.layer_norm.gamma = weights[f"{prefix}.layer_norm.weight"]
            for linear, group in zip(attention.linear, groups, strict=True):
                linear.weight = np.concatenate([weights[f"{prefix}.{kind}.{part}.weight"] for part in group])
        prefix = f"{name}.block.{number}.layer.{len(attentions)}"
        layer.ffn.layer_norm.gamma = weights[f"{prefix}.layer_norm.weight"]
        layer.ffn.linear_0.weight = weights[f"{prefix}.DenseReluDense.wi.weight"]
        layer.ffn.linear_1.weight = weights[f"{prefix}.DenseReluDense.wo.weight"]
