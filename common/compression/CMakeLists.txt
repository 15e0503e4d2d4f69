target_sources(noisewire_core PRIVATE
)
