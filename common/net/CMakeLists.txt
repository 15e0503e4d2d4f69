add_library(noisewire_net STATIC
  address.cpp
  connection.cpp
  file_messages.cpp
  framing.cpp
  messages.cpp
  pulse.cpp
  server.cpp
  socket.cpp
)
target_link_libraries(noisewire_net PUBLIC noisewire_app noisewire_proto)
target_compile_options(noisewire_net PRIVATE ${NOISEWIRE_COLD_CODE})
# Asio 1.74 does not see that Clang has coroutines.
target_compile_definitions(noisewire_net PRIVATE BOOST_ASIO_HAS_CO_AWAIT BOOST_ASIO_HAS_STD_COROUTINE)
