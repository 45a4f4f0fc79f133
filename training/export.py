"""Writes the student as an int8 ONNX model folder that `kg build --model` reads."""

import logging
import shutil
from pathlib import Path

import msgspec
import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model
from torch import Tensor, nn

from kg.extract.model_folder import ModelConfig, Weights
from kg.extract.words import Window, WordEncoder, split_words
from training.bases import STUDENT, new_network
from training.network import SpanNetwork
from training.targets import MAX_SPAN_WORDS

OUTPUTS = ("places", "mention", "type", "role", "same", "vector")


class OneText(nn.Module):
    """The network for a single unpadded window, giving probabilities."""

    def __init__(self, network: SpanNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, pieces: Tensor, hints: Tensor, bounds: Tensor, stems: Tensor) -> tuple[Tensor, ...]:
        out = self.network(pieces[None], hints[None], bounds[None], stems[None], None)
        first = out.candidates // MAX_SPAN_WORDS
        places = torch.stack([first, first + out.candidates % MAX_SPAN_WORDS], -1)
        scores = out.mention.sigmoid(), out.type.softmax(-1), out.role.softmax(-1), out.same.sigmoid()
        return tuple(part[0] for part in (places, *scores, out.vector))


def export(work: Path, folder: Path) -> None:
    state = torch.load(work / "student.pt")
    network = new_network(STUDENT)
    network.encoder.set_input_embeddings(
        nn.Embedding(*state["encoder.embeddings.word_embeddings.weight"].shape)
    )
    network.load_state_dict(state)
    network.encoder.set_attn_implementation("eager")
    text = "A title\nAnd an abstract of a few words."
    window = WordEncoder(work / "tokenizer.json").encode(text, split_words(text))
    torch.onnx.export(
        OneText(network).eval(),
        tuple(map(torch.from_numpy, window)),
        work / "float.onnx",
        input_names=Window._fields,
        output_names=OUTPUTS,
        dynamic_axes={
            "pieces": {0: "pieces"},
            "hints": {0: "pieces"},
            "bounds": {0: "words"},
            "stems": {0: "words"},
        },
        opset_version=18,
        dynamo=False,
    )
    config = network.encoder.config
    fused = optimize_model(
        str(work / "float.onnx"), "bert", config.num_attention_heads, config.hidden_size, opt_level=0
    )
    fused.save_model_to_file(str(work / "fused.onnx"))
    folder.mkdir(parents=True, exist_ok=True)
    logging.getLogger().setLevel(logging.ERROR)  # the quantiser warns of every integer tensor
    # Seven-bit weights, since the int8 kernels of CPUs without VNNI can overflow on eight.
    quantize_dynamic(
        work / "fused.onnx",
        folder / "model.onnx",
        weight_type=QuantType.QInt8,
        per_channel=True,
        reduce_range=True,
        extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
    )
    shutil.copy(work / "tokenizer.json", folder)
    (folder / "config.json").write_bytes(msgspec.json.encode(ModelConfig(STUDENT, 510, Weights())))
