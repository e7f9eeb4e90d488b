#include "report/finding.h"
