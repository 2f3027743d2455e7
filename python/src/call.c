#include "call.h"

enum { MAX_GRIDS = 2, RULES = 3 };

static bool take_connectivity(PyObject *value, jogak_options *rules)
{
    Py_ssize_t connectivity = PyIndex_Check(value) ? PyNumber_AsSsize_t(value, nullptr) : 0;
    if (connectivity != 4 && connectivity != 8) {
        PyErr_Format(PyExc_ValueError, "connectivity must be 4 or 8, not %R", value);
        return false;
    }
    rules->connectivity = (int)connectivity;
    return true;
}

static bool take_symmetry(PyObject *value, jogak_options *rules)
{
    static const char *const names[SYMMETRIES] = {
        [JOGAK_SYMMETRY_ROTATE] = "rotate",
        [JOGAK_SYMMETRY_NONE] = "none",
        [JOGAK_SYMMETRY_FLIP] = "flip",
    };
    for (int symmetry = 0; symmetry < SYMMETRIES && PyUnicode_Check(value); symmetry++) {
        if (PyUnicode_CompareWithASCIIString(value, names[symmetry]) == 0) {
            rules->symmetry = (jogak_symmetry)symmetry;
            return true;
        }
    }
    PyErr_Format(PyExc_ValueError, "symmetry must be 'none', 'rotate' or 'flip', not %R", value);
    return false;
}

static bool take_threads(PyObject *value, jogak_options *rules)
{
    Py_ssize_t threads = PyIndex_Check(value) ? PyNumber_AsSsize_t(value, nullptr) : 0;
    if (threads < 1) {
        PyErr_Format(PyExc_ValueError, "threads must be None or an integer from 1 up, not %R",
                     value);
        return false;
    }
    rules->threads = (unsigned)MIN(threads, JOGAK_MAX_THREADS);
    return true;
}

static PyObject *call(PyObject *self, PyObject *arguments, work_fn *work, const char *const names[],
                      int count)
{
    PyObject *given[MAX_GRIDS + RULES];
    jogak_options rules = {};
    if (!PyArg_UnpackTuple(arguments, "jogak", count + RULES, count + RULES, &given[0], &given[1],
                           &given[2], &given[3], &given[4]) ||
        !take_connectivity(given[count], &rules) || !take_symmetry(given[count + 1], &rules) ||
        !take_threads(given[count + 2], &rules))
        return nullptr;
    struct job *job = job_begin(self, rules);
    if (!job)
        return nullptr;

    struct grid grids[MAX_GRIDS] = {};
    bool taken = true;
    for (int i = 0; i < count && taken; i++)
        taken = grid_take(&grids[i], job, given[i], names[i]);
    PyObject *result = taken ? work(job, grids) : nullptr;
    for (int i = 0; i < count; i++)
        grid_release(&grids[i]);
    job_end(job);
    return result;
}

PyObject *call_on_pair(PyObject *self, PyObject *arguments, work_fn *work)
{
    return call(self, arguments, work, (const char *const[]){"board", "table"}, 2);
}

PyObject *call_on_mask(PyObject *self, PyObject *arguments, work_fn *work)
{
    return call(self, arguments, work, (const char *const[]){"mask"}, 1);
}
