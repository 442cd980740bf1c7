"""Random graphs of blocks must compute in the simulator what an interpreter of the graph does, wave sums included.

Their edges cross, leave several loops at once, continue outer loops and fall from one case into another.
"""

import random
from dataclasses import dataclass, field

from dxil_writer import THREADS, UINT, VOID, Shader, pipeline

import support

MOST_STEPS = 40  # after so many blocks a thread takes no more edges back
WORD = 2**32


@dataclass
class Block:
    successors: list[int]
    has_wave_sum: bool
    loops: list[int] = field(default_factory=list)  # the headers of the natural loops that hold it, outermost first
    borrows_from: int | None = None  # a dominator, whose value it adds to its own


def random_spans(generator, first, last, depth=0):
    """Nested runs of blocks, which may become loops."""
    while first < last and depth < 4:
        end = min(first + generator.randint(1, 16), last - 1)
        if generator.random() < 0.7:
            yield range(first, end + 1)
            yield from random_spans(generator, first + generator.randint(1, 2), end, depth + 1)
        first = end + 1


def random_successors(generator, index, size, spans):
    """A span is entered only at its start, which keeps the graph reducible. Only a first successor leads back."""
    ahead = [to for to in range(index + 1, size) if all(to not in span[1:] or index in span for span in spans)]
    back = [span[0] for span in spans if index in span]
    near, roll = ahead[0], generator.random()
    if any(span[-1] == index for span in spans):
        return [back[-1], near]
    if back and roll < 0.15:
        return [generator.choice(back), near]
    if roll < 0.35:
        return [generator.choice(ahead[:3])]
    if roll < 0.85:
        return [near, generator.choice(ahead[: generator.choice([3, size])])]
    return [near, *generator.choices(ahead[:6], k=3)]


def reachable(blocks, start, without):
    found, stack = set(), [start]
    while stack:
        if (index := stack.pop()) not in found and index != without:
            found.add(index)
            stack += blocks[index].successors
    return found


def analyse(blocks, generator):
    """Finds dominators and loops by their definitions."""
    live = reachable(blocks, 0, None)
    dominated = {index: live - reachable(blocks, 0, index) for index in sorted(live)}
    for header, below in dominated.items():
        latches = {index for index in below if header in blocks[index].successors}
        for index in below if latches else ():
            if index == header or latches & reachable(blocks, index, header):
                blocks[index].loops.append(header)
    for index in sorted(live - {0}):
        if generator.random() < 0.4:
            blocks[index].borrows_from = generator.choice(
                [d for d in dominated if d != index and index in dominated[d]]
            )
    return blocks


def random_graph(generator):
    size = generator.randint(6, 30)
    spans = list(random_spans(generator, 1, size - 1))
    successors = [random_successors(generator, index, size, spans) for index in range(size - 1)] + [[]]
    # Some edges get a block of their own, as the X of `if (c) { X; break; }`, and some of those return.
    for index in range(size):
        if len(successors[index]) == 2 and generator.random() < 0.3:
            successors.append([successors[index][1]] if generator.random() < 0.8 else [])
            successors[index][1] = len(successors) - 1
    order = sorted(range(len(successors)), key=lambda b: b if b < size else min(successors[b], default=size) - 0.5)
    blocks = [Block([order.index(to) for to in successors[b]], generator.random() < 0.3) for b in order]
    return analyse(blocks, generator)


def choose(block, index, value, steps):
    if len(block.successors) == 2:
        may_go = block.successors[0] > index or steps < MOST_STEPS
        return block.successors[0 if value >> 9 & 3 and may_go else 1]
    return block.successors[(value >> 9) % len(block.successors)]


@dataclass
class Thread:
    value: int
    block: int | None = 0
    steps: int = 0
    passes: dict = field(default_factory=dict)  # by header
    values: dict = field(default_factory=dict)  # by block


def interpret(blocks):
    """Threads run a block together if they are in the same pass of each loop around it."""

    def position(thread):
        return [n for header in blocks[thread.block].loops for n in (header, thread.passes[header])] + [thread.block]

    threads = [Thread(index * 2654435761 % WORD) for index in range(THREADS)]
    while running := [thread for thread in threads if thread.block is not None]:
        earliest = min(map(position, running))
        together = [thread for thread in running if position(thread) == earliest]
        index, block = earliest[-1], blocks[earliest[-1]]
        total = sum(thread.value for thread in together) if block.has_wave_sum else 0
        for thread in together:
            borrowed = thread.values.get(block.borrows_from, 0)
            thread.value = thread.values[index] = (thread.value * 747796405 + index + total + borrowed) % WORD
            thread.steps += 1
            thread.block = choose(block, index, thread.value, thread.steps) if block.successors else None
            if thread.block is not None:
                thread.passes[thread.block] = thread.passes[thread.block] + 1 if thread.block <= index else 0
    return [thread.value for thread in threads]


def write_terminator(f, block, index, value, steps):
    bits = f.compute(value, ">>", 9)
    if len(block.successors) == 1:
        f.jump(block.successors[0])
    elif len(block.successors) == 2:
        condition = f.compute(f.compute(bits, "&", 3), "!=", 0)
        if block.successors[0] <= index:
            condition = f.compute(condition, "&", f.compute(steps, "<", MOST_STEPS))
        f.branch(condition, *block.successors)
    else:
        f.switch(f.compute(bits, "%", len(block.successors)), block.successors[-1], block.successors[:-1])


def write_function(f, blocks, first_result):
    """A block without successors stores its value, and goes on to a bare `return`, as dxc leaves it."""
    thread = f.arguments[0]
    place = f.compute(thread, "+", first_result)
    values, counts, results = [{} for _ in blocks], [{} for _ in blocks], {}
    for index, block in enumerate(blocks):
        old = f.phi(values[index]) if index else f.compute(thread, "*", 2654435761)
        steps = f.compute(f.phi(counts[index]) if index else 0, "+", 1)
        value = f.compute(f.compute(old, "*", 747796405), "+", index)
        if block.has_wave_sum:
            value = f.compute(value, "+", f.wave_sum(old))
        if block.borrows_from is not None:
            value = f.compute(value, "+", results[block.borrows_from])
        results[index] = value
        for successor in block.successors:
            values[successor][index], counts[successor][index] = value, steps
        if block.successors:
            write_terminator(f, block, index, value, steps)
        else:
            f.store(place, value)
            f.jump(len(blocks))
    f.leave()


class Structure(support.TestCase):
    def run_graphs(self, graphs):
        shader = Shader()
        thread = shader.main.thread_index()
        for number, blocks in enumerate(graphs):
            function = shader.function(f"graph{number}", VOID, UINT)
            write_function(function, blocks, number * THREADS)
            shader.main.call(function, thread)
        shader.main.leave()
        module = self.write("graphs.dxil", shader.container())
        support.run(pipeline([value for blocks in graphs for value in interpret(blocks)]), module)
        return support.translate(module).msl

    def test_random_graphs(self):
        generator = random.Random(16)
        graphs = [random_graph(generator) for _ in range(80)]
        msl = self.run_graphs(graphs)
        self.assertNotIn("while (false)", msl)
        sums = sum(blocks[index].has_wave_sum for blocks in graphs for index in reachable(blocks, 0, None))
        self.assertLessEqual(msl.count("simd_sum("), sums, "a block was copied")

    def test_an_unrolled_loop_with_breaks_does_not_nest_without_end(self):
        count = 300
        blocks = [Block([index + 1, count + index % 3], index % 50 == 0) for index in range(count)]
        blocks += [Block([count + 3], True), Block([count + 3], False), Block([count + 3], True), Block([], True)]
        msl = self.run_graphs([blocks])
        self.assertLess(max(len(line) - len(line.lstrip()) for line in msl.splitlines()), 4 * 40)

    def test_joins_that_cross_stand_side_by_side(self):
        count = 300
        blocks = [Block([index + 1, index + 2], index % 20 == 0) for index in range(count)]
        msl = self.run_graphs([[*blocks, Block([count + 1], False), Block([], True)]])
        self.assertLess(max(len(line) - len(line.lstrip()) for line in msl.splitlines()), 4 * 40)
