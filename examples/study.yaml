name: digits
model: {type: external}
training: {algorithm: fedavg, rounds: 5}
