target_sources(noisewire_core PRIVATE
  ans.cpp
  catalogue.cpp
  count_bytes.cpp
  huffman.cpp
  huffman_decoder.cpp
  huffman_encoder.cpp
  pieces.cpp
  prefix_code.cpp
  side_information.cpp
  uncompressed.cpp
  zstd.cpp
)
