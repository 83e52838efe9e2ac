resources: [volume.yaml, job.yaml, policy.yaml]
