resources: [../party, service.yaml]
patches:
  - target: {kind: Job}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/args
        value: [coordinator, --dir, party, study.yaml, --out, results, --listen, "0.0.0.0:7443", --status, "0.0.0.0:7444"]
