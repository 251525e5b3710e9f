"""`tablemate simulate`: the real box on mock pins and a virtual clock."""
