/* Programs built against version 1.0 call jogak_create in the library, with that day's options. */
#define jogak_create jogak_create_inline
#include <jogak.h>
#undef jogak_create

JOGAK_API jogak_status jogak_create(const jogak_options *options, jogak_context **context);

jogak_status jogak_create(const jogak_options *options, jogak_context **context)
{
    return jogak_create_sized(options, offsetof(jogak_options, user) + sizeof(void *), context);
}
