"""The training loop and the prediction loop, the same for teachers and student."""

import os
import random
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F
from torch.utils.data import DataLoader

from kg.extract.words import Window
from training.batches import Answers, Item, by_length, pad_items, pad_windows
from training.network import IMPOSSIBLE, Output, SpanNetwork, rows
from training.targets import MAX_SPAN_WORDS, MIN_PROBABILITY, Target

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
# cuDNN plans its attention anew for every shape, and nearly every batch has a new one.
torch.backends.cuda.enable_cudnn_sdp(False)
LOADERS = min(4, (os.cpu_count() or 1) // 4)


class Recipe(NamedTuple):
    epochs: int
    encoder_rate: float
    head_rate: float
    pieces_per_batch: int
    #: The share of pieces hidden behind the mask token, so that context is learned beside names.
    masking: float
    vector_weight: float = 0


def _loss(output: Output, answers: Answers, vector_weight: float) -> Tensor:
    """Sums over spans, so that a text counts by its length and not by its batch."""
    binary = F.binary_cross_entropy_with_logits
    all_spans = output.all_spans.flatten(1)
    wanted = answers.mention.gather(1, answers.row[:, : all_spans.shape[1]])
    loss = 0.5 * (binary(all_spans, wanted, reduction="none") * (all_spans > IMPOSSIBLE)).sum()
    row = answers.row.gather(1, output.candidates)
    weight = answers.mention.gather(1, row)
    loss += binary(output.mention, weight, reduction="sum")
    for logits, table in ((output.type, answers.type), (output.role, answers.role)):
        loss -= 0.5 * (weight[..., None] * rows(table, row) * logits.log_softmax(-1)).sum()
    same = rows(answers.same, row).gather(2, row[:, None].expand(-1, row.shape[1], -1))
    loss += 0.08 * binary(output.same, same, weight[:, None] * weight[..., None], reduction="sum")
    has_vector = answers.vector.norm(dim=-1)
    return loss + vector_weight * (has_vector - (output.vector * answers.vector).sum(-1)).sum()


def fit(network: SpanNetwork, items: Sequence[Item], recipe: Recipe, mask_id: int, checkpoint: Path) -> None:
    """Trains in place. A run that was cut short goes on from its last whole epoch."""
    network.to(DEVICE).train()
    if DEVICE == "cpu":  # drawing the encoder's dropout masks would take two fifths of a CPU's time
        network.encoder.eval()
    rng = random.Random(torch.initial_seed())
    lengths = [len(item.window.pieces) for item in items]
    plan = [by_length(lengths, recipe.pieces_per_batch, rng) for _ in range(recipe.epochs)]
    steps = sum(map(len, plan))
    head = [p for name, p in network.named_parameters() if not name.startswith("encoder.")]
    groups = [
        {"params": network.encoder.parameters(), "lr": recipe.encoder_rate},
        {"params": head, "lr": recipe.head_rate},
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (0.06 * steps), (steps - step) / (0.94 * steps))
    )
    parts = (network, optimizer, schedule)
    done, saved_at = 0, time.monotonic()
    if checkpoint.exists():
        done, *states = torch.load(checkpoint, map_location=DEVICE)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    order = [batch for epoch in plan[done:] for batch in epoch]
    loader = iter(DataLoader(items, batch_sampler=order, collate_fn=pad_items, num_workers=LOADERS))
    for epoch in range(done, recipe.epochs):
        total = torch.zeros((), device=DEVICE)
        for _ in plan[epoch]:
            inputs, answers = (type(p)(*(t.to(DEVICE, non_blocking=True) for t in p)) for p in next(loader))
            hidden = torch.rand(inputs.pieces.shape, device=DEVICE) < recipe.masking
            with torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda"):
                output = network(*inputs._replace(pieces=inputs.pieces.masked_fill(hidden, mask_id)))
            loss = _loss(output, answers, recipe.vector_weight)
            (loss * 10 / recipe.pieces_per_batch).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            total += loss.detach()
        print(f"{checkpoint.stem}: epoch {epoch + 1}, loss {total.item() / len(items):.2f}", flush=True)
        if time.monotonic() - saved_at > 600:  # a teacher's checkpoint takes longer than its epoch on a GPU
            torch.save([epoch + 1, *(part.state_dict() for part in parts)], checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            saved_at = time.monotonic()


@torch.inference_mode()
def predict(network: SpanNetwork, windows: Sequence[Window]) -> list[Target]:
    network.to(DEVICE).eval()
    targets = {}
    for batch in by_length([len(window.pieces) for window in windows], 32_000, random.Random(0)):
        with torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda"):
            out = network(*(t.to(DEVICE) for t in pad_windows([windows[i] for i in batch])))
        spans = torch.stack([out.candidates // MAX_SPAN_WORDS, out.candidates % MAX_SPAN_WORDS + 1], -1)
        parts = out.mention.sigmoid(), out.type.softmax(-1), out.role.softmax(-1), out.same.sigmoid()
        arrays = [spans.short().cpu().numpy(), *(part.half().cpu().numpy() for part in parts)]
        for index, span, mention, kind, role, same in zip(batch, *arrays, strict=True):
            keep = np.flatnonzero(mention >= MIN_PROBABILITY)
            targets[index] = Target(span[keep], mention[keep], kind[keep], role[keep], same[keep][:, keep])
    return [targets[index] for index in range(len(windows))]
