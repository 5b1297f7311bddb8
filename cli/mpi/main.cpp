// What `footfall batch` becomes under an MPI launcher.

#include <mpi.h>

#include <list>
#include <variant>

#include "cli/batch_command.hpp"
#include "cli/program.hpp"
#include "engine/studies/batch/transport.hpp"

namespace footfall::cli {
namespace {

// MPI itself ends the job on any failure of these calls.
class MpiTransport final : public engine::study::Transport {
 public:
  MpiTransport() {
    int granted = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &granted);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &local_rank);
    MPI_Comm_size(machine, &local_ranks);
    MPI_Comm_free(&machine);
  }
  ~MpiTransport() override {
    for (Outgoing& it : outgoing_) MPI_Wait(&it.request, MPI_STATUS_IGNORE);
    MPI_Finalize();
  }

  // MPI_Send of a long text waits for its receiver, who may be sending too.
  void send(int to, std::string_view text) override {
    Outgoing& it = outgoing_.emplace_back(Outgoing{std::string(text)});
    MPI_Isend(it.text.data(), static_cast<int>(text.size()), MPI_CHAR, to, 0, MPI_COMM_WORLD,
              &it.request);
  }

  std::optional<Message> receive() override {
    outgoing_.remove_if([](Outgoing& it) {
      int has_gone = 0;
      MPI_Test(&it.request, &has_gone, MPI_STATUS_IGNORE);
      return has_gone != 0;
    });
    int has_come = 0;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &has_come, &status);
    if (has_come == 0) return {};
    int size = 0;
    MPI_Get_count(&status, MPI_CHAR, &size);
    Message message{status.MPI_SOURCE, std::string(size, '\0')};
    MPI_Recv(message.text.data(), size, MPI_CHAR, message.from, 0, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    return message;
  }

 private:
  struct Outgoing {
    std::string text;
    MPI_Request request = MPI_REQUEST_NULL;
  };
  std::list<Outgoing> outgoing_;  // MPI holds pointers into them
};

}  // namespace
}  // namespace footfall::cli

int main(int argc, char** argv) {
  namespace cli = footfall::cli;
  return cli::run_program([&] {
    const cli::Command command = cli::parse_arguments(argc, argv);
    const auto* batch = std::get_if<cli::BatchCommand>(&command);
    if (batch == nullptr) {
      throw footfall::InputError(
          "this program is a part of footfall. Use \"mpirun footfall batch\".");
    }
    cli::MpiTransport transport;
    if (transport.ranks == 1 && cli::is_one_of_many_ranks()) {
      throw footfall::InputError(
          "the launcher started several ranks, but this MPI sees only one, so each would make "
          "every "
          "run. Use the launcher of the MPI that footfall-mpi was built with, or give each task a "
          "--shard.");
    }
    return cli::carry_out(*batch, [&](const footfall::BatchOptions& options) {
      return run_batch_among(transport, batch->scene, options);
    });
  });
}
