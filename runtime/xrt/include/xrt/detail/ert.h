// The states of a command, with XRT's values.
#pragma once

#include <cstdint>

enum ert_cmd_state {
  ERT_CMD_STATE_NEW = 1,
  ERT_CMD_STATE_QUEUED = 2,
  ERT_CMD_STATE_RUNNING = 3,
  ERT_CMD_STATE_COMPLETED = 4,
  ERT_CMD_STATE_ERROR = 5,
  ERT_CMD_STATE_ABORT = 6,
  ERT_CMD_STATE_SUBMITTED = 7,
  ERT_CMD_STATE_TIMEOUT = 8,
  ERT_CMD_STATE_NORESPONSE = 9,
  ERT_CMD_STATE_SKERROR = 10,
  ERT_CMD_STATE_SKCRASHED = 11,
};

enum ert_cmd_opcode { ERT_START_CU = 0, ERT_START_NPU = 20, ERT_START_NPU_PREEMPT_ELF = 22 };
enum ert_cmd_type { ERT_CU = 3 };

struct ert_packet {
  __extension__ union {
    __extension__ struct {
      uint32_t state : 4;
      uint32_t custom : 8;
      uint32_t count : 11;
      uint32_t opcode : 5;
      uint32_t type : 4;
    };
    uint32_t header;
  };
  uint32_t data[1];
};
