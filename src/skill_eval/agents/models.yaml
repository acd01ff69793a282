# What a short name stands for.
aliases:
  haiku: claude-haiku-5-5
  sonnet: claude-sonnet-5-6
  opus: claude-opus-5-6

# US dollars for a million tokens, at the standard rate, and at that for long prompts if known.
# A model with no source is left out, and then has no cost.
prices:
  # What Claude Code 2.1.358 gives as the list price, read on 2026-12-25.
  anthropic:
    claude-fable-5-1: {input: 10, output: 50, cache_read: 0.25, cache_write: 12.5}
    claude-fable-5-2: {input: 8, output: 40, cache_read: 0.2, cache_write: 10}
    claude-fable-5: {input: 10, output: 50, cache_read: 1, cache_write: 12.5}
    claude-haiku-4-5-20251001: {input: 1, output: 5, cache_read: 0.1, cache_write: 1.25}
    claude-haiku-4-5: {input: 1, output: 5, cache_read: 0.1, cache_write: 1.25}
    claude-haiku-5-5: {input: 0.1, output: 0.5, cache_read: 0.01, cache_write: 0.125,
                       long_prompt_tokens: 100000, long_prompt_times: 5}
    claude-mythos-5-1: {input: 10, output: 50, cache_read: 0.25, cache_write: 12.5}
    claude-mythos-5-2: {input: 8, output: 40, cache_read: 0.2, cache_write: 10}
    claude-mythos-5: {input: 10, output: 50, cache_read: 1, cache_write: 12.5}
    claude-opus-4-5-20251101: {input: 5, output: 25, cache_read: 0.5, cache_write: 6.25}
    claude-opus-4-5: {input: 5, output: 25, cache_read: 0.5, cache_write: 6.25}
    claude-opus-4-6: {input: 5, output: 25, cache_read: 0.5, cache_write: 6.25}
    claude-opus-4-7: {input: 5, output: 25, cache_read: 0.5, cache_write: 6.25}
    claude-opus-4-8: {input: 5, output: 25, cache_read: 0.5, cache_write: 6.25}
    claude-opus-5-5: {input: 4, output: 20, cache_read: 0.2, cache_write: 5}
    claude-opus-5-6: {input: 4, output: 20, cache_read: 0.2, cache_write: 5}
    claude-opus-5: {input: 5, output: 25, cache_read: 0.5, cache_write: 6.25}
    claude-sonnet-4-6: {input: 3, output: 15, cache_read: 0.3, cache_write: 3.75}
    claude-sonnet-5-5: {input: 2, output: 10, cache_read: 0.1, cache_write: 2.5}
    claude-sonnet-5-6: {input: 2, output: 10, cache_read: 0.1, cache_write: 2.5}
    claude-sonnet-5: {input: 2, output: 10, cache_read: 0.2, cache_write: 2.5}
  # OpenAI's pricing page on 2026-11-05, as Kin Lane reported it in the API Evangelist post
  # "OpenAI API Pricing: What Every Model Costs Per Million Tokens". The rates for cache writes and
  # long prompts are those that pydantic/genai-prices and other price tables quote from that page.
  openai:
    gpt-4.1: {input: 2, output: 8, cache_read: 0.5}
    gpt-4o-mini: {input: 0.15, output: 0.6, cache_read: 0.075}
    gpt-5: {input: 1.25, output: 10, cache_read: 0.125}
    gpt-5-mini: {input: 0.25, output: 2, cache_read: 0.025}
    gpt-5-nano: {input: 0.05, output: 0.4, cache_read: 0.005}
    gpt-5.5: {input: 5, output: 30, cache_read: 0.5,
              long_prompt_tokens: 272000, long_prompt_times: 2, long_prompt_output_times: 1.5}
    gpt-5.6-sol: {input: 4, output: 20, cache_read: 0.4, cache_write: 5,
                  long_prompt_tokens: 272000, long_prompt_times: 2, long_prompt_output_times: 1.5}
    gpt-6-astra: {input: 10, output: 50, cache_read: 1, cache_write: 12.5,
                  long_prompt_tokens: 272000, long_prompt_times: 2, long_prompt_output_times: 1.5}
    gpt-6-luna: {input: 0.1, output: 0.5, cache_read: 0.01, cache_write: 0.125,
                 long_prompt_tokens: 272000, long_prompt_times: 2, long_prompt_output_times: 1.5}
    gpt-6.1-sol: {input: 2, output: 10, cache_read: 0.1, cache_write: 2.5,
                  long_prompt_tokens: 272000, long_prompt_times: 2, long_prompt_output_times: 1.5}
    gpt-6.1-terra: {input: 1, output: 5, cache_read: 0.05, cache_write: 1.25,
                    long_prompt_tokens: 272000, long_prompt_times: 2, long_prompt_output_times: 1.5}
    o3: {input: 2, output: 8, cache_read: 0.5}
