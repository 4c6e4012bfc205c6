# A long search, spread over machines. To use it in your own repository, add your --sut or --classpath to the
# first `./chainstep` command. docs/failures.md explains shards and reports.
name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      seed:
        description: The seed; by default the id of this workflow run
        required: false

permissions:
  contents: read

# One night at a time, so that its shards all start from the same corpus.
concurrency: nightly

env:
  # The same in every shard, and in a re-run of one.
  SEED: ${{ inputs.seed || github.run_id }}

jobs:
  search:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - name: Take the latest corpus
        uses: actions/cache/restore@v5
        with:
          path: corpus
          key: corpus-${{ github.run_id }}
          restore-keys: corpus-
      - name: Search
        timeout-minutes: 50
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        # With exec, the signal of a timeout reaches Chainstep, which then stores what it has.
        run: |
          mkdir -p corpus
          exec ./chainstep run --seed "$SEED" --shard "$SHARD" --time 30m --keep-going --corpus corpus --out chainstep-out
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: chainstep-out
          overwrite: true
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: corpus-${{ matrix.shard }}
          path: corpus
          overwrite: true
          retention-days: 3

  corpus:
    needs: search
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: corpus-*
          path: corpus
          merge-multiple: true
      # A cache never changes, so each night saves a new one.
      - name: Keep the shards' corpus for the next night
        uses: actions/cache/save@v5
        with:
          path: corpus
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}

  report:
    needs: search
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards
      - name: Merge the shards
        run: ./chainstep report shards --out report
      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('report/*.md') != '' }}
        run: cat report/*.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: report
          path: |
            report
            shards/**/*.jsonl
          overwrite: true
