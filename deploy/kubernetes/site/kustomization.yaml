resources: [../party]
patches:
  - target: {kind: Job}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/args
        value: [site, --dir, party, study.yaml, --out, results, --train, train.csv, --status, "0.0.0.0:7444"]
