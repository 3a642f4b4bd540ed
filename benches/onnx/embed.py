"""The embedding model in ONNX Runtime, as a yardstick for speed and for vectors.

embed.py FOLDER THREADS reads a JSON list of texts a line, and answers each line with their vectors and tokens.
The graph is built here, from the same files that the app converts, as `transformers` computes ModernBERT, in F32.
"""

import json
import struct
import sys
from pathlib import Path

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper
from tokenizers import Tokenizer

LONGEST_TEXT = 512


def read_weights(path):
    data = path.read_bytes()
    start = 8 + struct.unpack_from("<Q", data)[0]
    weights = {}
    for name, entry in json.loads(data[8:start]).items():
        if name.endswith(".weight"):
            assert entry["dtype"] == "BF16", name
            halves = np.frombuffer(data, np.uint16, np.prod(entry["shape"]), start + entry["data_offsets"][0])
            singles = (halves.astype(np.uint32) << 16).view(np.float32)
            weights[name.removesuffix(".weight")] = singles.reshape(entry["shape"])
    return weights


def build(config, weights):
    nodes, constants = [], []
    heads, width = config["num_attention_heads"], config["hidden_size"]
    head = width // heads

    def constant(value, dtype=np.float32):
        constants.append(numpy_helper.from_array(np.asarray(value, dtype), f"c{len(constants)}"))
        return constants[-1].name

    def op(kind, *inputs, outputs=1, **attributes):
        names = [f"n{len(nodes)}_{index}" for index in range(outputs)]
        nodes.append(helper.make_node(kind, inputs, names, **attributes))
        return names if outputs > 1 else names[0]

    def norm(x, name):
        return op("LayerNormalization", x, constant(weights[name]), epsilon=config["norm_eps"])

    def linear(x, name):
        return op("MatMul", x, constant(weights[name].T))

    def shaped(x, *shape):
        return op("Reshape", x, constant(shape, np.int64))

    def rotation(base):
        angles = np.outer(np.arange(LONGEST_TEXT), base ** (-np.arange(0, head, 2) / head))
        return constant(np.cos(angles)), constant(np.sin(angles))

    rotations = {True: rotation(config["local_rope_theta"]), False: rotation(config["global_rope_theta"])}
    first_position = constant([0], np.int64)
    x = norm("embedded", "embeddings.norm")
    for layer in range(config["num_hidden_layers"]):
        at, local = f"layers.{layer}.", layer % config["global_attn_every_n_layers"] != 0
        qkv = linear(norm(x, at + "attn_norm") if layer else x, at + "attn.Wqkv")
        parts = op("Split", qkv, axis=-1, outputs=3)
        q, k, v = (op("Transpose", shaped(part, 1, -1, heads, head), perm=[0, 2, 1, 3]) for part in parts)
        q, k = (op("RotaryEmbedding", part, first_position, *rotations[local], domain="com.microsoft") for part in (q, k))
        scores = op("Mul", op("MatMul", q, op("Transpose", k, perm=[0, 1, 3, 2])), constant(head**-0.5))
        seen = op("MatMul", op("Softmax", op("Add", scores, "mask") if local else scores), v)
        x = op("Add", x, linear(shaped(op("Transpose", seen, perm=[0, 2, 1, 3]), 1, -1, width), at + "attn.Wo"))
        gate, up = op("Split", linear(norm(x, at + "mlp_norm"), at + "mlp.Wi"), axis=-1, outputs=2)
        x = op("Add", x, linear(op("Mul", op("Mul", gate, op("Sigmoid", gate)), up), at + "mlp.Wo"))
    shapes = {"embedded": [1, "tokens", width], "mask": ["tokens", "tokens"]}
    inputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name, shape in shapes.items()]
    output = helper.make_tensor_value_info(norm(x, "final_norm"), TensorProto.FLOAT, None)
    graph = helper.make_graph(nodes, "modern-bert", inputs, [output], constants)
    operators = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(graph, opset_imports=operators, ir_version=8).SerializeToString()


def main(folder, threads):
    config = json.loads((folder / "config.json").read_text())
    weights = read_weights(folder / "model.safetensors")
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Spinning would count as work, and take a core from the other side's round.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = onnxruntime.InferenceSession(build(config, weights), options, providers=["CPUExecutionProvider"])
    places = np.arange(LONGEST_TEXT)
    far = np.where(abs(places[:, None] - places) > config["local_attention"] // 2, -1e9, 0).astype(np.float32)
    for line in sys.stdin.buffer:
        vectors, tokens = [], 0
        for text in json.loads(line):
            ids = tokenizer.encode(text).ids
            inputs = {"embedded": weights["embeddings.tok_embeddings"][ids][None], "mask": far[: len(ids), : len(ids)]}
            vector = session.run(None, inputs)[0][0, 0]
            vectors.append(np.round(vector / abs(vector).max() * 127).astype(int).tolist())
            tokens += len(ids)
        print(json.dumps({"vectors": vectors, "tokens": tokens}), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
