"""Embed texts with ONNX Runtime on one thread, as a peer of vidx's own encoder.

    python onnx_runtime.py MODEL.onnx

Each line of input is a JSON list that has the token ids of some texts. Each is answered with a line of JSON, which has
their vectors and the seconds of processor time that they took. The batch size is the fastest for the first line.
"""

import json
import sys
import time

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download

Texts = list[list[int]]


def embed(model: onnxruntime.InferenceSession, texts: Texts, batch: int) -> tuple[list[list[float]], float]:
    """Return the sum of the token vectors of each text, and the time that the model took."""
    vectors: list[list[float]] = [[] for _ in texts]
    seconds = 0.0
    order = sorted(range(len(texts)), key=lambda i: len(texts[i]))  # so that little of a batch is padding
    for at in range(0, len(order), batch):
        chosen = order[at : at + batch]
        width = len(texts[chosen[-1]])
        ids = np.array([texts[i] + [0] * (width - len(texts[i])) for i in chosen], dtype=np.int64)
        mask = (ids != 0).astype(np.int64)
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": ids * 0}
        start = time.process_time()
        states = model.run(None, inputs)[0]
        seconds += time.process_time() - start
        for i, vector in zip(chosen, (states * mask[:, :, None]).sum(axis=1).tolist(), strict=True):
            vectors[i] = vector
    return vectors, seconds


def fastest_batch(model: onnxruntime.InferenceSession, texts: Texts) -> int:
    """Try each size twice, because the first run allocates the buffers."""
    return min((1, 4, 16), key=lambda batch: min(embed(model, texts, batch)[1] for _ in range(2)))


def main() -> None:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    model = onnxruntime.InferenceSession(hf_hub_download("Xenova/all-MiniLM-L6-v2", f"onnx/{sys.argv[1]}"), options)
    batch = 0
    for line in sys.stdin:
        texts = json.loads(line)
        batch = batch or fastest_batch(model, texts)
        vectors, seconds = embed(model, texts, batch)
        print(json.dumps({"vectors": vectors, "seconds": seconds}), flush=True)


if __name__ == "__main__":
    main()
