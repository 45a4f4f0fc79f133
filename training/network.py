"""The span model: an encoder, a scorer for every short span, and a second stage over the best spans.

The second stage lets candidates attend to each other, knowing which overlap and which share words,
so that rival boundaries compete and all mentions of a name agree on its type and role.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from kg.extract.words import HINT_IDS
from kg.records import ENTITY_TYPES, ROLES
from training.targets import MAX_SPAN_WORDS

#: About three times the mentions of a usual abstract.
CANDIDATES = 72
VECTOR_SIZE = 256
SCORER_SIZE, STAGE_SIZE, STAGE_HEADS, STAGE_LAYERS, RELATIONS = 160, 256, 4, 2, 9
IMPOSSIBLE = -1e4


class Output(NamedTuple):
    #: Logits of all spans, by first word and width.
    all_spans: Tensor
    #: The candidates, as first word * MAX_SPAN_WORDS + width - 1; the logits below are theirs.
    candidates: Tensor
    mention: Tensor
    type: Tensor
    role: Tensor
    #: For each pair of candidates: do they name one thing?
    same: Tensor
    vector: Tensor


def rows(table: Tensor, index: Tensor) -> Tensor:
    """table[b, index[b, i]] for every b and i."""
    offset = torch.arange(table.shape[0], device=table.device)[:, None] * table.shape[1]
    return F.embedding(index + offset, table.flatten(0, 1))


def relations(first: Tensor, last: Tensor, inside: Tensor, stems: Tensor) -> Tensor:
    """How each pair of candidates stand to each other in place and in wording."""
    content = inside * (stems > 0)[:, None]
    holds_stem = (content @ (stems[:, :, None] == stems[:, None]).to(inside.dtype)).clamp(max=1)
    share = content @ holds_stem.transpose(1, 2) / content.sum(-1, keepdim=True).clamp(min=1)
    within = share > 0.99
    gap = first[:, None] - last[:, :, None]
    flags = [
        within,
        within & within.transpose(1, 2),
        (gap <= 0) & (gap.transpose(1, 2) <= 0),
        gap == 2,  # a name and its abbreviation in brackets
        gap.transpose(1, 2) == 2,
        first[:, None] == first[:, :, None],
        last[:, None] == last[:, :, None],
    ]
    return torch.stack([share, share.transpose(1, 2), *(flag.to(share.dtype) for flag in flags)], -1)


class CandidateLayer(nn.Module):
    """A Transformer layer whose attention is biased by the candidates' relations."""

    def __init__(self) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.LayerNorm(STAGE_SIZE), nn.Linear(STAGE_SIZE, 3 * STAGE_SIZE))
        self.bias = nn.Linear(RELATIONS, STAGE_HEADS)
        self.mix = nn.Sequential(nn.Linear(STAGE_SIZE, STAGE_SIZE), nn.Dropout(0.1))
        self.feed = nn.Sequential(
            nn.LayerNorm(STAGE_SIZE),
            nn.Linear(STAGE_SIZE, 2 * STAGE_SIZE),
            nn.ReLU(),
            nn.Linear(2 * STAGE_SIZE, STAGE_SIZE),
            nn.Dropout(0.1),
        )
        with torch.no_grad():  # one head starts on the same wording, one on overlaps
            self.bias.weight[0, 3] = self.bias.weight[1, 4] = 2

    def forward(self, spans: Tensor, relation: Tensor, absent: Tensor) -> Tensor:
        size = STAGE_SIZE // STAGE_HEADS
        projected = self.project(spans).reshape(spans.shape[0], -1, 3, STAGE_HEADS, size)
        query, key, value = projected.permute(2, 0, 3, 1, 4).unbind(0)
        scores = query @ key.transpose(2, 3) / size**0.5 + 3 * self.bias(relation).permute(0, 3, 1, 2)
        seen = (scores + absent[:, None, None]).softmax(-1) @ value
        spans = spans + self.mix(seen.transpose(1, 2).flatten(2))
        return spans + self.feed(spans)


class SpanNetwork(nn.Module):
    def __init__(self, encoder: nn.Module, width: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.input_hints = nn.Embedding(HINT_IDS, width)
        self.output_hints = nn.Embedding(HINT_IDS, width)
        nn.init.zeros_(self.input_hints.weight)
        nn.init.normal_(self.output_hints.weight, std=0.1)
        self.word = nn.Sequential(
            nn.Dropout(0.1), nn.Linear(2 * width, STAGE_SIZE), nn.GELU(), nn.LayerNorm(STAGE_SIZE)
        )
        self.parts = nn.Linear(3 * STAGE_SIZE, 3 * SCORER_SIZE)
        self.widths = nn.Parameter(torch.zeros(MAX_SPAN_WORDS, SCORER_SIZE))
        self.score = nn.Linear(SCORER_SIZE, 1)
        nn.init.constant_(self.score.bias, -5)
        self.candidate = nn.Linear(4 * STAGE_SIZE, STAGE_SIZE)
        self.standing = nn.Linear(3, STAGE_SIZE)
        self.layers = nn.ModuleList(CandidateLayer() for _ in range(STAGE_LAYERS))
        self.norm = nn.LayerNorm(STAGE_SIZE)
        self.labels = nn.Linear(STAGE_SIZE, 1 + len(ENTITY_TYPES) + len(ROLES))
        self.pair = nn.Linear(STAGE_SIZE, 128)
        self.pair_bias = nn.Sequential(nn.Linear(RELATIONS, 16), nn.ReLU(), nn.Linear(16, 1))
        self.vector = nn.Sequential(nn.Linear(width, 768), nn.GELU(), nn.Linear(768, VECTOR_SIZE))

    def encode(self, pieces: Tensor, hints: Tensor, mask: Tensor | None) -> Tensor:
        embedded = self.encoder.get_input_embeddings()(pieces) + self.input_hints(hints).sum(2)
        return self.encoder(inputs_embeds=embedded, attention_mask=mask).last_hidden_state

    def score_spans(self, words: Tensor, present: Tensor) -> Tensor:
        """Sums of projections, so that no matrix product is paid for each of the many spans."""
        padded = F.pad(words, (0, 0, 1, 1))
        begin, end, middle = self.parts(torch.cat([padded[:, :-2], words, padded[:, 2:]], -1)).chunk(3, -1)
        count = words.shape[1]
        end, middle = (F.pad(part, (0, 0, 0, MAX_SPAN_WORDS)) for part in (end, middle))
        present = F.pad(present, (0, MAX_SPAN_WORDS))
        total, hidden, possible = torch.zeros_like(begin), [], []
        for width in range(MAX_SPAN_WORDS):
            total = total + middle[:, width : width + count]
            hidden.append(begin + end[:, width : width + count] + total / (width + 1) + self.widths[width])
            possible.append(present[:, width : width + count])
        scores = self.score(torch.stack(hidden, 2).relu()).squeeze(-1).float()
        return torch.where(torch.stack(possible, 2) > 0, scores, IMPOSSIBLE)

    def forward(
        self, pieces: Tensor, hints: Tensor, bounds: Tensor, stems: Tensor, mask: Tensor | None
    ) -> Output:
        hidden = self.encode(pieces, hints, mask)
        pooled = hidden.mean(1) if mask is None else (hidden * mask[..., None]).sum(1) / mask.sum(1, True)
        hidden = hidden + self.output_hints(hints).sum(2)
        words = self.word(torch.cat([rows(hidden, bounds[..., 0]), rows(hidden, bounds[..., 1])], -1))
        present = (bounds[..., 0] > 0).float()
        all_spans = self.score_spans(words, present)

        # The padding lets a text of a few words fill the list of candidates.
        flat = F.pad(all_spans.flatten(1), (0, CANDIDATES), value=IMPOSSIBLE)
        scores, candidates = flat.topk(CANDIDATES)
        place = torch.arange(words.shape[1], device=words.device)
        first = torch.minimum(candidates // MAX_SPAN_WORDS, place[-1])
        last = torch.minimum(first + candidates % MAX_SPAN_WORDS, place[-1])
        inside = ((place >= first[..., None]) & (place <= last[..., None])).float()
        length = inside.sum(-1, keepdim=True)
        whole = (present[:, None] @ words / present.sum(1)[:, None, None]).expand(-1, CANDIDATES, -1)
        parts = [rows(words, first), rows(words, last), inside @ words / length, whole]
        known = scores.detach().clamp(min=-10)[..., None]
        spans = self.candidate(torch.cat(parts, -1))
        spans = spans + self.standing(torch.cat([known / 4, known.sigmoid(), length.log()], -1))

        relation = relations(first, last, inside, stems)
        absent = (scores <= IMPOSSIBLE).float() * IMPOSSIBLE
        for layer in self.layers:
            spans = layer(spans, relation, absent)
        spans = self.norm(spans)
        change, kind, role = self.labels(spans).float().split([1, len(ENTITY_TYPES), len(ROLES)], -1)
        left, right = self.pair(spans).chunk(2, -1)
        same = left @ right.transpose(1, 2) / 16 + 3 * self.pair_bias(relation).squeeze(-1) - 1
        return Output(
            all_spans=all_spans,
            candidates=candidates,
            mention=scores + change.squeeze(-1),
            type=kind,
            role=role,
            same=(same + same.transpose(1, 2)).float(),
            vector=F.normalize(self.vector(pooled).float(), dim=-1),
        )
