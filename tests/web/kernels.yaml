# A crowd in which every kind of curve wins for some agents. A running action's score is part of the
# hash, so one wrong bit in a kernel shows.
variables:
  a: {type: float, rate: "min(b, c) - max(b, 0.3) / (1 + abs(c))"}
  b: {type: float, rate: "sqrt(abs(a)) * 0.1 - floor(c * 3) * 0.05"}
  c: {type: float, min: -1, max: 2, rate: "clamp(a - b, -0.2, 0.2)"}

curves:
  two: [[0, 0.1, 0.9, 0.9], [1, 1, 0.9, 0.9]]
  four: {keys: [[0, 0], [0.2, 1], [0.3, 0.2], [1, 0.6]], between: smooth}
  five: {keys: [[0, 1], [0.1, 0], [0.5, 0.4], [0.8, 0.1], [1, 1]], between: smooth}
  eight: [[0, 0], [0.1, 0.5], [0.2, 0], [0.3, 0.4], [0.4, 1], [0.6, 0], [0.7, 1], [1, 0]]
  nine: [[0, 1], [0.1, 0], [0.2, 0.4], [0.3, 1], [0.4, 0], [0.5, 1], [0.6, 0], [0.9, 1], [1, 0]]
  weighted: [{time: 0, value: 0, out_slope: 1, out_weight: 0.6}, {time: 1, value: 0.8}]

actions:
  two: {considerations: [{input: a, curve: two}], do: &wait [{wait: 0.2}]}
  four: {considerations: [{input: b, curve: four}], do: *wait}
  five: {considerations: [{input: c, curve: five}], do: *wait}
  eight: {considerations: [{input: a, curve: eight}], do: *wait}
  nine: {considerations: [{input: b, curve: nine}], do: *wait}
  weighted: {considerations: [{input: c, bookends: [-1, 2], curve: weighted}], do: *wait}
  power: {considerations: [{input: "1 - a", curve: {shape: polynomial, exponent: 2.5}}], do: *wait}
  logistic: {considerations: [{input: "a * b", curve: {shape: logistic}}], do: *wait}
  logit: {considerations: [{input: "1 - b", curve: {shape: logit}}], do: *wait}
  normal: {considerations: [{input: "a - c", curve: {shape: normal}}], do: *wait}
  sine: {considerations: [{input: "max(a, c)", curve: {shape: sine}}, {input: b}], do: *wait}

agents:
  extra:
    think_every: 0
    actions: [two, four, five, eight, nine, weighted, power, logistic, logit, normal, sine]

scenarios:
  crowd:
    spawn:
      - agent: extra
        count: 1000
        state: {a: "random(0, 1)", b: "random(0, 1)", c: "random(0, 1)"}
