# Each worker prefers the job with its own number. The benchmark numbers them.
variables:
  number: int
  taken: bool
actions:
  work:
    target: {tag: job, claim: true}
    considerations:
      - {input: abs(target.number - number), bookends: [0, 1000], curve: inverse}
    do:
      - check: [not target.taken]
      - set: [target.taken = true]
      - emit: hired
      - wait: 1000
agents:
  worker: {actions: [{work: {inertia: 1000}}]}
